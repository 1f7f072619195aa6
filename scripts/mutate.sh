# shellcheck shell=bash
# Mutation testing of core's checks, with PIT. Sourced by ./cloakroom, and described in docs/testing.md.

MUTATED_PACKAGES="signon proof credential predicate revocation escrow groups receipt audit cases opening subscription
  pbc holderofkey passwords committee card passkeys vole totp"

# The tests that must notice a package's mutants. Each survivor runs them all, so the lists are short.
tests_of() {
  local core=org.cloakroom.core
  case $1 in
    signon) echo "$core.signon.*Test,$core.audit.ReceiptTest" ;;
    predicate | revocation | escrow) echo "$core.$1.*Test,$core.signon.VectorCorpusTest" ;;
    receipt) echo "$core.audit.*Test" ;;
    card) echo "$core.card.*Test,org.cloakroom.card.exchange.*Test" ;;
    *) echo "$core.$1.*Test" ;;
  esac
}

# Takes a package, or some of its classes as in card:Bulletin,Grant.
classes_of() {
  case $1 in
    *:*) echo "${1#*:}" | sed -E "s/([^,]+)/org.cloakroom.core.${1%%:*}.\1/g" ;;
    groups) echo org.cloakroom.core.groups.{G1,G2,Scalar,PointDecoding,PairingCheck} | tr ' ' , ;;
    *) echo "org.cloakroom.core.$1.*" ;;
  esac
}

run_mutate() {
  local chosen package status=0 work=$ROOT/target/mutation
  for package in "$@"; do
    is_among "${package%%:*}" "$MUTATED_PACKAGES" ||
      fail "\"$package\" is none of the packages that can be mutated:" "  $MUTATED_PACKAGES"
  done
  require_jdk
  require_node
  step "Compiling" write_class_paths mutate card-terminal
  # Copies, so that a build during the run does not change the classes under it.
  rm -rf "$work"/{sources,classes,tests}
  mkdir -p "$work/classes" "$work/tests"
  cp -R "$ROOT/core/src/main/java" "$work/sources"
  cp -R "$ROOT/core/target/classes/." "$work/classes"
  cp -R "$ROOT"/{core/target/test-classes,card-terminal/{target/classes,target/test-classes,applet/target/classes}}/. "$work/tests"
  mkdir -p "$work/tests/META-INF/services"
  echo org.cloakroom.core.mutation.SkipWhileListing |
    tee "$work"/tests/META-INF/services/{org.junit.jupiter.api.extension.Extension,net.jqwik.api.lifecycle.LifecycleHook} >/dev/null
  tr : '\n' <"$ROOT/core/target/mutate.classpath" >"$work/libraries"
  { echo; tr : '\n' <"$ROOT/card-terminal/target/mutate.classpath" | grep jcardsim; } >>"$work/libraries"
  for chosen in ${*:-$MUTATED_PACKAGES}; do
    package=${chosen%%:*}
    echo "Mutating $chosen..." >&2
    mutate "$package" "$(classes_of "$chosen")" "$work" >"$work/$package.log" 2>&1 || fail "PIT failed. Its output is in $work/$package.log."
    node "$ROOT/scripts/survivors.mjs" "$work/$package/mutations.xml" || status=1
  done
  return "$status"
}

mutate() {
  local package=$1 classes=$2 work=$3 options=-Xmx1g,-XX:+UseSerialGC,-Djqwik.shrinking.default=OFF
  # Only the optimising compiler uses the processor's AES, on which garbling depends.
  [ "$package" = totp ] || options=$options,-XX:TieredStopAtLevel=1
  "$JAVA" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "$work/classes:$work/tests:$(paste -sd : "$work/libraries")" \
    org.pitest.mutationtest.commandline.MutationCoverageReport \
    --targetClasses "$classes" --targetTests "$(tests_of "$package")" --mutableCodePaths "$work/classes" \
    --excludedGroups slow --excludedClasses '*.CodeCircuit' \
    --mutators REMOVE_CONDITIONALS,VOID_METHOD_CALLS,CONDITIONALS_BOUNDARY,TRUE_RETURNS \
    --excludedMethods 'write*,encode*,toString,hashCode,toClaims,toJson' \
    --jvmArgs "$options,-Djunit.jupiter.extensions.autodetection.enabled=true,-Dcloakroom.root=$ROOT" \
    --threads 1 --timeoutConst 15000 --timeoutFactor 3 \
    --sourceDirs "$work/sources" --reportDir "$work/$package" --outputFormats XML
}
