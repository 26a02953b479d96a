# Sourced by bin/taiyaku and by a checkout's ./taiyaku. Sets the array "jvm" to the command that starts Java.
# shellcheck shell=bash

jvm=("${JAVA_HOME:+$JAVA_HOME/bin/}java" "@${BASH_SOURCE[0]%/*}/jvm.options")
if ! command -v "${jvm[0]}" >/dev/null; then
  echo "taiyaku: cannot find ${jvm[0]}; set JAVA_HOME to Java 17 or later" >&2
  exit 1
fi

# In an ASCII locale, Java cannot open a file whose name is not ASCII.
if [[ $(locale charmap 2>/dev/null) =~ ^(ANSI_X3.4-1968|US-ASCII)$ ]]; then export LC_ALL=C.UTF-8; fi

chosen="${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}"
# Batch work wants throughput, and few of its objects outlive a batch.
[[ $chosen == *+Use*GC* ]] || jvm+=(-XX:+UseParallelGC)
# Java's own limit, a quarter of the memory, wastes most of a container. -Xmx overrides this.
[[ $chosen == *MaxRAMPercentage* ]] || jvm+=(-XX:MaxRAMPercentage=70)
# A pretrained model is a folder or a name, where a trained one is a file.
if [[ " $* " =~ \ (-m|--model)[\ =]([^ ]+) && ! -f ${BASH_REMATCH[2]} ]]; then
  # What outlives one collection is weights or keys, which would outlive the next too.
  jvm+=(-XX:+AlwaysTenure)
  # Left alone, the space for new objects would grow to several times the weights, and be no faster.
  # Together these hold it to an eighth of the rest, and leave room there for keys.
  jvm+=(-XX:NewRatio=8 -XX:MinHeapFreeRatio=35)
fi
# The same goes for training, where it would grow to gigabytes.
[[ ${1:-} == train && $chosen != *-Xm* ]] && jvm+=(-XX:NewRatio=15)
# Statistical training runs briefly through much code, and with the usual inlining a quarter of its time is the compiler's.
if [[ ${1:-} == train && " $* " =~ \ --engine[\ =]statistical\  ]]; then
  jvm+=(-XX:FreqInlineSize=100 -XX:InlineSmallCode=700 -XX:MaxInlineLevel=6)
fi
# These commands mostly end before the optimising compiler's work could pay for itself.
[[ ${1:-} =~ ^(add|remove)$ ]] && jvm+=(-XX:TieredStopAtLevel=1)
grep -qsF '[madvise]' /sys/kernel/mm/transparent_hugepage/enabled && jvm+=(-XX:+UseTransparentHugePages)
[[ -t 1 && ${TERM:-} != dumb ]] && jvm+=(-Dtaiyaku.terminal.out=true)
[[ -t 2 && ${TERM:-} != dumb ]] && jvm+=(-Dtaiyaku.terminal.err=true)

# shellcheck disable=SC2206 # JAVA_OPTS is a list of words.
jvm+=(${JAVA_OPTS:-})
