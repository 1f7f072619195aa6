/** What a site demands and checks in an audited realm: docs/protocol/audit.md. Internal. */
@NullMarked
package org.cloakroom.core.receipt;

import org.jspecify.annotations.NullMarked;
