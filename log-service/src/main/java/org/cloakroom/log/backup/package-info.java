/** Sealed backups, which hold no presignatures, and restoring from them. */
@NullMarked
package org.cloakroom.log.backup;

import org.jspecify.annotations.NullMarked;
