/** What a vault and its login log sign, and how the log's records form a tree. See docs/protocol/log.md. */
@NullMarked
package org.cloakroom.core.log;

import org.jspecify.annotations.NullMarked;
