/** What wallets and auditors of an audited realm ask of the log. */
@NullMarked
package org.cloakroom.log.auditing;

import org.jspecify.annotations.NullMarked;
