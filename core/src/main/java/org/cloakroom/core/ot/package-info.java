/** Oblivious transfer that is secure against a cheater on either side. Internal. */
@NullMarked
package org.cloakroom.core.ot;

import org.jspecify.annotations.NullMarked;
