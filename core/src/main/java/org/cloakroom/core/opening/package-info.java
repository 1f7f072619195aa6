/** How a quorum of auditors' authorities opens one user's records in an audit trail. */
@NullMarked
package org.cloakroom.core.opening;

import org.jspecify.annotations.NullMarked;
