/** ZKB++ proofs about Boolean circuits, as docs/protocol/passkeys.md defines them. Internal. */
@NullMarked
package org.cloakroom.core.zkb;

import org.jspecify.annotations.NullMarked;
