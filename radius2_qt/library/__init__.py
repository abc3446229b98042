"""The bundled patterns, gallery and lessons, and what a worksheet holds. No Qt."""
