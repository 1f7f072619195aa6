/** Internal: what a realm publishes, as sites and the log fetch, check and keep it. */
@NullMarked
package org.cloakroom.adapter.published;

import org.jspecify.annotations.NullMarked;
