; The Windows setup program. installers/windows.py defines NAME, VERSION, PUBLISHER, WORK and SETUP.
; It installs for one user, so it needs no administrator.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh
!include "${WORK}/contents.nsh"

!define CLASSES "Software\Classes"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\radius2"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define ICON "$INSTDIR\radius2.ico"
!define PYTHON "$INSTDIR\python\pythonw.exe" ; the one that opens no console
!define ARGUMENTS "-m radius2_qt"

Name "${NAME}"
OutFile "${SETUP}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${PUBLISHER}"

!define MUI_ICON "${WORK}/program/radius2.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}/side.bmp"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "${PYTHON}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${ARGUMENTS}"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a library that is in use.
!macro WaitUntilClosed
  ${DoWhile} ${FileExists} "$INSTDIR\python\python311.dll"
    ClearErrors
    FileOpen $0 "$INSTDIR\python\python311.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Close ${NAME}, then choose Retry." /SD IDCANCEL IDCANCEL`
      Abort "${NAME} is still running."
    ${EndIf}
  ${Loop}
!macroend

!macro Associate SUFFIX DESCRIPTION
  StrCpy $1 "${CLASSES}\radius2.${SUFFIX}"
  WriteRegStr HKCU $1 "" "${DESCRIPTION}"
  WriteRegStr HKCU "$1\DefaultIcon" "" "${ICON}"
  WriteRegStr HKCU "$1\shell\open" FriendlyAppName "${NAME}"
  WriteRegStr HKCU "$1\shell\open\command" "" '"${PYTHON}" ${ARGUMENTS} "%1"'
  WriteRegStr HKCU "${CLASSES}\.${SUFFIX}\OpenWithProgids" "radius2.${SUFFIX}" ""
  ; A program that this user already has for the type keeps it; ours is then under "Open with".
  ReadRegStr $0 HKCU "${CLASSES}\.${SUFFIX}" ""
  ${If} $0 == ""
    WriteRegStr HKCU "${CLASSES}\.${SUFFIX}" "" "radius2.${SUFFIX}"
  ${EndIf}
!macroend

!macro Dissociate SUFFIX DESCRIPTION
  StrCpy $1 "${CLASSES}\.${SUFFIX}"
  DeleteRegKey HKCU "${CLASSES}\radius2.${SUFFIX}"
  DeleteRegValue HKCU "$1\OpenWithProgids" "radius2.${SUFFIX}"
  DeleteRegKey /ifempty HKCU "$1\OpenWithProgids"
  ReadRegStr $0 HKCU $1 ""
  ${If} $0 == "radius2.${SUFFIX}"
    DeleteRegValue HKCU $1 ""
  ${EndIf}
  DeleteRegKey /ifempty HKCU $1
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section "${NAME}"
  SectionIn RO
  !insertmacro WaitUntilClosed
  ; An upgrade first removes the old version's files, some of which the new one may not have.
  ${If} ${FileExists} "$INSTDIR\uninstall-radius2.exe"
    ExecWait '"$INSTDIR\uninstall-radius2.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${WORK}/program/*"
  WriteUninstaller "$INSTDIR\uninstall-radius2.exe"

  SetOutPath "$DOCUMENTS" ; where the shortcut starts the program
  CreateShortcut "${SHORTCUT}" "${PYTHON}" "${ARGUMENTS}" "${ICON}"

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${ICON}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "${PUBLISHER}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall-radius2.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall-radius2.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section "Open pattern files with ${NAME}" Associations
  !insertmacro EachFileType Associate
  !insertmacro AnnounceFileTypes
SectionEnd

Function .onInit
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 "/NOASSOCIATIONS" $1
  ${IfNot} ${Errors}
    !insertmacro UnselectSection ${Associations}
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro WaitUntilClosed
  !insertmacro EachFileType Dissociate
  !insertmacro AnnounceFileTypes
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  Delete "${SHORTCUT}"
  !insertmacro RemoveFiles
  Delete "$INSTDIR\uninstall-radius2.exe"
  RMDir "$INSTDIR" ; only if nothing of the user's is in it
SectionEnd
