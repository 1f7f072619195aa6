/** Why the log says no. */
@NullMarked
package org.cloakroom.log.refusal;

import org.jspecify.annotations.NullMarked;
