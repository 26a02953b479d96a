@echo off
rem Runs Taiyaku's command line. JAVA_HOME chooses the JDK, and JAVA_OPTS adds flags for the JVM.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" "@%~dp0..\lib\jvm.options" -XX:MaxRAMPercentage=70 %JAVA_OPTS% -jar "%~dp0..\taiyaku-cli.jar" %*
exit /b %ERRORLEVEL%
