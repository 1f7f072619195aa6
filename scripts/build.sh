# shellcheck shell=bash
# Builds what a command needs, unless its sources are unchanged since the last build. Sourced by ./cloakroom.

CLI_JAR=cli/target/cloakroom-cli.jar
VAULT_SCRIPT=authenticator-js/dist/vault/vault.cjs
LOG_JAR=log-service/target/quarkus-app/quarkus-run.jar
BUILD_LOG=$ROOT/target/build.log

maven() {
  (cd "$ROOT" && ./mvnw --batch-mode --no-transfer-progress "$@")
}

wallet_npm() {
  (cd "$ROOT/authenticator-js" && npm "$@")
}

# step DESCRIPTION COMMAND...: one line of progress, and the command's output only if it fails.
step() {
  local description=$1
  shift
  echo "$description..." >&2
  mkdir -p "$ROOT/target"
  if ! "$@" >"$BUILD_LOG" 2>&1; then
    tail -n 40 "$BUILD_LOG" >&2
    fail "$description failed. The whole output is in $BUILD_LOG."
  fi
}

# Contents, not times: switching branches and back, or copying the checkout, changes nothing.
fingerprint() {
  (cd "$ROOT" && find "$@" \( -name target -o -name node_modules -o -name dist \) -prune \
    -o -type f -exec cksum {} + | LC_ALL=C sort | cksum)
}

# when_changed NAME "SOURCES" "PRODUCTS" COMMAND...: the lists are paths in the checkout, separated by spaces.
when_changed() {
  local stamp=$ROOT/target/$1.stamp sources=$2 products=$3 current product
  shift 3
  # shellcheck disable=SC2086
  current=$(fingerprint $sources)
  for product in $products; do
    [ -e "$ROOT/$product" ] || rm -f "$stamp"
  done
  [ "$(cat "$stamp" 2>/dev/null)" != "$current" ] || return 0
  rm -f "$stamp"
  "$@"
  echo "$current" >"$stamp"
}

# write_class_paths PROFILE MODULES: compiles the tests, and lists what they need in each module's target/PROFILE.classpath.
write_class_paths() {
  local bindings=-DskipBindings
  case $2 in *quarkus*) bindings=-Pbindings ;; esac
  maven "$bindings" "-P$1" -pl "$2" -am test-compile dependency:build-classpath "-Dmdep.outputFile=target/$1.classpath"
}

install_wallet_packages() {
  when_changed npm "authenticator-js/package.json authenticator-js/package-lock.json" authenticator-js/node_modules \
    step "Installing the wallet's packages" wallet_npm ci --include=dev --no-audit --no-fund
}

build_vault() {
  install_wallet_packages
  when_changed vault "pom.xml authenticator-js/src authenticator-js/scripts authenticator-js/package-lock.json" "$VAULT_SCRIPT" \
    step "Building the vault" node "$ROOT/authenticator-js/scripts/build-vault.js"
}

build_wallet() {
  install_wallet_packages
  when_changed wallet "pom.xml authenticator-js themes" "authenticator-js/dist/wallet authenticator-js/dist/login authenticator-js/dist/extension" \
    step "Building the wallet" wallet_npm run build
}

install_bridged_apps() {
  when_changed bridged-apps "it/bridged-apps/package.json it/bridged-apps/package-lock.json" it/bridged-apps/node_modules \
    step "Installing the apps that test the bridge" npm ci --prefix "$ROOT/it/bridged-apps" --no-audit --no-fund
}

install_vault_site() {
  when_changed vault-site "it/vault-site/package.json it/vault-site/package-lock.json" it/vault-site/node_modules \
    step "Installing the site that tests the vault" npm ci --prefix "$ROOT/it/vault-site" --no-audit --no-fund
}

CLI_SOURCES="pom.xml core relying-party-adapter card-terminal cli"
LOG_SOURCES="pom.xml core relying-party-adapter log-service themes/wallet/styles"

build_cli() {
  when_changed cli "$CLI_SOURCES" "$CLI_JAR" \
    step "Building the command line" maven -DskipBindings -DskipLog -pl cli -am -DskipTests -Dmdep.skip package
}

build_log() {
  when_changed log "$LOG_SOURCES" "$LOG_JAR" \
    step "Building the login log" maven -DskipBindings -pl log-service -am -DskipTests package
}

build_demo() {
  build_wallet
  when_changed demo \
    "pom.xml core keycloak-extension authenticator-js themes relying-party-adapter card-terminal cli it/demo-sites log-service" \
    "$CLI_JAR cli/target/keycloak.tar.gz keycloak-extension/target/cloakroom-keycloak.jar
     it/demo-sites/target/cloakroom-demo-sites.jar $LOG_JAR" \
    package_demo
}

# The stamps spare the next command a build, which would also replace the jars under the running demo.
package_demo() {
  step "Building the extension, the demo sites and the login log (the first time, this downloads Keycloak: 170 MB)" \
    maven -DskipBindings -pl cli,keycloak-extension,it/demo-sites,log-service -am -DskipTests package
  when_changed cli "$CLI_SOURCES" "$CLI_JAR" true
  when_changed log "$LOG_SOURCES" "$LOG_JAR" true
}
