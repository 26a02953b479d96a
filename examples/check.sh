#!/usr/bin/env bash
# Installs Taiyaku, then builds and runs a copy of embed/ outside the checkout, as its README says.
# Usage: examples/check.sh [JAVA_HOME...]
# MAVEN_OPTS=-Dmaven.repo.local=DIR leaves your own Maven repository alone.
set -euo pipefail

root=$(dirname "$(readlink -f "$0")")/..
work=$(mktemp -d -t 'taiyaku example XXXXXX')
trap 'rm -rf "$work"' EXIT
(($#)) || set -- "${JAVA_HOME:-}"

mvn --batch-mode --quiet --file "$root/pom.xml" -Dquick -Dmaven.test.skip install
version=$(sed -n 's/^version=//p' "$root/cli/target/maven-archiver/pom.properties")
tar -xzf "$root/cli/target/taiyaku-$version-bin.tar.gz" -C "$work"
ln -s "taiyaku-$version/bin/taiyaku" "$work/taiyaku"
cp -R "$root/examples/embed" "$work"
cd "$work/embed"
grep -qF "<version>$version</version>" pom.xml || { echo "FAILED: the example needs version $version" >&2 && exit 1; }

mkdir -p src/main/resources
../taiyaku train corpus.tsv --epochs 6 -o src/main/resources/ja-en.taiyaku --quiet

expect() {
  local kernels=$1 output line
  shift
  output=$("${JAVA_HOME:+$JAVA_HOME/bin/}java" "$@")
  for line in {'best engine',neural}': I will go to Kyoto with my family tomorrow.' \
    'link: 京都 = Kyoto' 'left out: [家族]' "kernels: $kernels"; do
    [[ $output == *"$line"* ]] || { printf '%s\n' "$output" "FAILED: java $*: no '$line'" >&2 && exit 1; }
  done
  echo "ok: ${JAVA_HOME:+$JAVA_HOME/bin/}java $*"
}

run() {
  expect portable "$@"
  expect vector --add-modules jdk.incubator.vector "$@"
}

for JAVA_HOME in "$@"; do
  export JAVA_HOME
  rm -rf target
  mvn --batch-mode --quiet package
  run --module-path target/app --module com.example.embed/com.example.embed.App
  run --class-path 'target/app/*' com.example.embed.App
  # Maven compiled the app as a module. It must also compile cleanly as plain classes.
  "${JAVA_HOME:+$JAVA_HOME/bin/}javac" -encoding UTF-8 -Xlint:all -Werror -d target/plain \
    --class-path 'target/app/*' src/main/java/com/example/embed/App.java
done
