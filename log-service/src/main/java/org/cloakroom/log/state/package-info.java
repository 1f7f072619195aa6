/** What the log stores. All that must change atomically for an account is in one document, {@link org.cloakroom.log.state.Account}. */
@NullMarked
package org.cloakroom.log.state;

import org.jspecify.annotations.NullMarked;
