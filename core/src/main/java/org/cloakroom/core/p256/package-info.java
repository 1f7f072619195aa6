/** The group P-256, and proofs of linear relations in it. Internal. */
@NullMarked
package org.cloakroom.core.p256;

import org.jspecify.annotations.NullMarked;
