/** The auditor's commands. */
@NullMarked
package org.cloakroom.cli.audit;

import org.jspecify.annotations.NullMarked;
