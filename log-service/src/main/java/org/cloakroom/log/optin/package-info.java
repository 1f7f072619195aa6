/** Vaults that let their realm's auditors open password logins: docs/protocol/vault-audit.md. */
@NullMarked
package org.cloakroom.log.optin;

import org.jspecify.annotations.NullMarked;
