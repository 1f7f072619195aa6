/** An account's life: enrolment, its settings, objections and deletion. */
@NullMarked
package org.cloakroom.log.accounts;

import org.jspecify.annotations.NullMarked;
