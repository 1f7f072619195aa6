/** What the log does on a schedule: retention and deletion. */
@NullMarked
package org.cloakroom.log.upkeep;

import org.jspecify.annotations.NullMarked;
