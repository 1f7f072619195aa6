/** Durable, versioned storage for the log, on one node or on a majority of several. */
@NullMarked
package org.cloakroom.log.store;

import org.jspecify.annotations.NullMarked;
