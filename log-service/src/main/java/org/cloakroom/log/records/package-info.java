/** Pages of an account's records, for audits. */
@NullMarked
package org.cloakroom.log.records;

import org.jspecify.annotations.NullMarked;
