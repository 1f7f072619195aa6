/** The vault's sealed state, for sync and recovery. */
@NullMarked
package org.cloakroom.log.journal;

import org.jspecify.annotations.NullMarked;
