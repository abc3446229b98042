<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$identifier</id>
  <name>$name</name>
  <summary>$summary</summary>
  <developer_name>$publisher</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      $name runs Conway's Life and a variant in which each cell looks one generation ahead before it
      decides. It explains any cell's fate, charts the population and exports pictures.
    </p>
  </description>
  <launchable type="desktop-id">$command.desktop</launchable>
  <provides>
    <binary>$command</binary>
    $types
  </provides>
  <content_rating type="oars-1.1"/>
</component>
