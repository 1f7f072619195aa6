package org.cloakroom.cli.audit.source;

import java.util.List;
import org.cloakroom.core.audit.Owner;

/** The one user whom a command is about, with the owners of their wallet's and their vault's trails. */
public record Subject(Person person, List<Owner> owners) {}
