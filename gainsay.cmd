@echo off
rem Runs Gainsay from this checkout, building it first when it is missing or older than its sources.
rem A build is laid out as the archive is, and run by the archive's launcher.
setlocal

set "GAINSAY_ROOT=%~dp0"
set "GAINSAY_JAVA=java.exe"
if defined JAVA_HOME set "GAINSAY_JAVA=%JAVA_HOME:"=%\bin\java.exe"

"%GAINSAY_JAVA%" --enable-native-access=ALL-UNNAMED --add-modules=jdk.compiler -version >nul 2>&1
if %ERRORLEVEL% neq 0 (
  >&2 echo gainsay: Building Gainsay needs JDK 17 or later: install it, and set JAVA_HOME to it.
  exit /b 2
)

pushd "%GAINSAY_ROOT%"
"%GAINSAY_JAVA%" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 distribution\src\checkout\CheckoutBuild.java <nul
set "GAINSAY_BUILT=%ERRORLEVEL%"
popd
if %GAINSAY_BUILT% neq 0 exit /b %GAINSAY_BUILT%

set /p GAINSAY_BUILD=<"%GAINSAY_ROOT%target\tool-windows\current"
rem Without "call", which would expand the arguments a second time, that file takes this one's place.
"%GAINSAY_ROOT%target\tool-windows\%GAINSAY_BUILD%\bin\gainsay.cmd" %*
