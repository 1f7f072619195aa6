/** What a wallet tells the log of an audited realm, and what the log keeps: docs/protocol/audit.md and trail.md. Internal. */
@NullMarked
package org.cloakroom.core.audit;

import org.jspecify.annotations.NullMarked;
