# shellcheck shell=bash
# The long search for input that breaks a decoder. Sourced by ./cloakroom, and described in docs/testing.md.

FUZZED_MODULES="core relying-party-adapter relying-party-adapter/quarkus card-terminal keycloak-extension cli log-service"
FUZZED_PARTS="$FUZZED_MODULES authenticator-js log-api"
FUZZ_WORK=$ROOT/target/fuzz
# Test helpers, and arithmetic whose path does not depend on the input. Tracing them would only slow the search.
UNGUIDED=$(printf 'org.cloakroom.core.%s:' 'testing.**' 'circuit.**' 'ot.**' 'garbling.**' 'vole.**')org.cloakroom.core.p256.P256Scalar
SCHEMATHESIS=schemathesis==4.32.5

run_fuzz() {
  local seconds=${1:-60} part log modules="" status=0
  [ $# -eq 0 ] || shift
  case $seconds in
    *[!0-9]* | 0*) fail "Give the seconds for each part as a whole number, as in: ./cloakroom fuzz 600 core" ;;
  esac
  for part in ${*:-$FUZZED_PARTS}; do
    part=${part%%:*}
    is_among "$part" "$FUZZED_PARTS" || fail "\"$part\" is none of the parts that can be fuzzed:" "  $FUZZED_PARTS"
    [ "$part" != log-api ] || part=log-service
    [ "$part" = authenticator-js ] || modules=$modules,$part
  done
  require_jdk
  require_node
  mkdir -p "$FUZZ_WORK"
  case $modules in *keycloak-extension*) build_wallet ;; esac
  [ -z "$modules" ] || step "Compiling" write_class_paths fuzz "${modules#,}"
  for part in ${*:-$FUZZED_PARTS}; do
    echo "Fuzzing $part for $seconds s..." >&2
    log=$FUZZ_WORK/$(basename "${part%%:*}").log
    case ${part%%:*} in
      authenticator-js) fuzz_wallet "$seconds" "$log" ;;
      log-api) fuzz_log_api "$seconds" "$log" ;;
      *) fuzz_module "$seconds" "$log" "$part" ;;
    esac || {
      echo "  Failed. The whole output is in $log."
      status=1
    }
  done
  return "$status"
}

# java_in MODULE ARGUMENTS...: as Maven would start the module's tests. The secret is for cli's stub realm.
java_in() {
  (cd "$ROOT/$1" && shift && CLOAKROOM_CLIENT_SECRET=stub "$JAVA" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx1g \
    -Dcloakroom.root="$ROOT" -cp "target/classes:target/test-classes:$(cat target/fuzz.classpath)" "$@")
}

# fuzz_module SECONDS LOG MODULE[:TARGET,...]: a target is named by the start of its name.
fuzz_module() {
  local seconds=$1 log=$2 module=${3%%:*} corpus=${2%.log} wanted="" suite status=0
  case $3 in *:*) wanted=" ${3#*:}" ;; esac
  suite=$(cd "$ROOT/$module/src/test/java" && find org -name '*FuzzTest.java' | sed 's/\.java$//' | tr / .)
  # Keys and target numbers differ from run to run, so an old corpus is of no use.
  rm -rf "$corpus"
  mkdir -p "$corpus"
  # Some targets talk to their suite's stub on loopback, which Jazzer would report as a forged request.
  java_in "$module" com.code_intelligence.jazzer.Jazzer --target_class=org.cloakroom.core.testing.fuzz.Search \
    --target_args="$suite $corpus $seconds$wanted" --instrumentation_includes='org.cloakroom.**' \
    --instrumentation_excludes="$UNGUIDED" \
    --disabled_hooks=com.code_intelligence.jazzer.sanitizers.ServerSideRequestForgery \
    --custom_hook_includes='org.cloakroom.**' --reproducer_path="$FUZZ_WORK" \
    -artifact_prefix="$FUZZ_WORK/" -max_total_time="$seconds" -timeout=120 -print_final_stats=1 "$corpus" >"$log" 2>&1 || status=1
  awk '/^TARGETS/ { targets = $2 } /number_of_executed_units/ { print "  " targets " targets, " $2 " executions" }' "$log"
  ! grep -a '^FINDING' "$log" && return "$status"
}

fuzz_wallet() {
  local status=0
  install_wallet_packages
  FUZZ_SECONDS=$1 NO_COLOR=1 wallet_npm test -- test/fuzz >"$2" 2>&1 || status=1
  awk '/^EXECUTIONS/ { targets++; runs += $2 } END { print "  " targets " targets, " runs " executions" }' "$2"
  return "$status"
}

fuzz_log_api() {
  local python=$ROOT/target/$SCHEMATHESIS status=0
  has python3 || fail "Fuzzing the log's API needs Python 3.10 or later, with venv."
  [ -x "$python/bin/st" ] || step "Installing Schemathesis" install_schemathesis "$python"
  build_log
  java_in log-service org.cloakroom.log.ApiSearch "$ROOT/$LOG_JAR" "$python/bin/st" "$1" "$FUZZ_WORK" >"$2" 2>&1 || status=1
  sed -n '/^=* SUMMARY/,$p' "$2"
  return "$status"
}

install_schemathesis() {
  python3 -m venv "$1" && "$1/bin/pip" install --no-compile "$SCHEMATHESIS"
}
