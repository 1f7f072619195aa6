/** Holds a log to what it has signed before. */
@NullMarked
package org.cloakroom.cli.audit.verify;

import org.jspecify.annotations.NullMarked;
