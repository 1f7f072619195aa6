package org.cloakroom.cli.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;
import org.cloakroom.core.committee.Member;
import org.cloakroom.core.committee.Signed;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Fingerprint;
import picocli.CommandLine.Option;

/** A picocli mixin: where files to send are written. None of them is secret from the people who are to get it. */
public final class Outbox {
    private static final int ID_CHARACTERS = 9;

    @Option(names = "--out", paramLabel = "FOLDER", description = "Where to write the file to send (default: here).")
    Path folder = Path.of("");

    /** The name holds the start of a fingerprint, so that files of different ceremonies and cases keep apart. */
    public Path write(Armor block, Bytes subject, String sender) throws IOException {
        String slug = Normalizer.normalize(sender, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-");
        String name = block.kind().noun() + "-"
                + Fingerprint.of(subject).substring(0, ID_CHARACTERS).replace("-", "") + "-" + slug;
        Files.createDirectories(folder.toAbsolutePath());
        return Files.writeString(folder.resolve(name.replaceAll("-+$", "") + ".txt"), block.text());
    }

    /** For a command that would otherwise fail only after a step that cannot be taken back. */
    public void requireWritable() throws IOException {
        Files.delete(Files.createTempFile(Files.createDirectories(folder.toAbsolutePath()), "probe", ".tmp"));
    }

    public Path write(Signed message, Member sender) throws IOException {
        return write(message.armored(), message.subject(), (message.sender() + 1) + " " + sender.name());
    }
}
