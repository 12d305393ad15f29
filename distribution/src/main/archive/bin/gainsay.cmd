@echo off
rem Runs Gainsay from the jars in ..\lib. JAVA_HOME chooses the JDK. GAINSAY_OPTS adds JVM options, such as -Xmx4g.
setlocal

set "GAINSAY_JAVA=java.exe"
if defined JAVA_HOME set "GAINSAY_JAVA=%JAVA_HOME:"=%\bin\java.exe"

"%GAINSAY_JAVA%" --enable-native-access=ALL-UNNAMED --add-modules=jdk.compiler -version >nul 2>&1
if %ERRORLEVEL% neq 0 (
  >&2 echo gainsay: There is no JDK 17 or later in JAVA_HOME or on the PATH: install one, and set JAVA_HOME to it.
  exit /b 2
)

rem A JVM that cannot start exits with the code of a finding.
if defined GAINSAY_OPTS "%GAINSAY_JAVA%" -XX:+UseSerialGC %GAINSAY_OPTS% -version >nul 2>&1
if %ERRORLEVEL% neq 0 (
  >&2 echo gainsay: Java does not start with GAINSAY_OPTS: mend that variable.
  exit /b 2
)

"%GAINSAY_JAVA%" -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData ^
  --enable-native-access=ALL-UNNAMED %GAINSAY_OPTS% -cp "%~dp0..\lib\*" dev.gainsay.cli.internal.Main %*
exit /b %ERRORLEVEL%
