/** How shares reach a log that does not draw its own: docs/protocol/several-logs.md. Internal. */
@NullMarked
package org.cloakroom.core.seats;

import org.jspecify.annotations.NullMarked;
