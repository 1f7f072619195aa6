/** Boolean circuits, built in code and tied to no proof system. Internal. */
@NullMarked
package org.cloakroom.core.circuit;

import org.jspecify.annotations.NullMarked;
