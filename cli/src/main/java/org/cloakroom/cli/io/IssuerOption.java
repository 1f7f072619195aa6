package org.cloakroom.cli.io;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** A picocli mixin: the realm whose public routes a command uses. */
public final class IssuerOption {
    /** Reads an address as people paste it. Also for the commands whose {@code --issuer} is optional, or one of two realms. */
    public static final class Tidy implements ITypeConverter<String> {
        @Override
        public String convert(String typed) {
            return typed.strip().replaceAll("/+$", "");
        }
    }

    @Option(
            names = "--issuer",
            required = true,
            paramLabel = "URL",
            converter = Tidy.class,
            description = "The realm, as in https://id.example/realms/staff.")
    String url = "";

    public String url() {
        return url;
    }
}
