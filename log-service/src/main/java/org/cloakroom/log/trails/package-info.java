/** The records of audited realms, each in its realm's tree and in its owner's: docs/protocol/trail.md. */
@NullMarked
package org.cloakroom.log.trails;

import org.jspecify.annotations.NullMarked;
