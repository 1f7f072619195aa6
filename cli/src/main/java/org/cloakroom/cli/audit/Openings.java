package org.cloakroom.cli.audit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.source.Person;
import org.cloakroom.cli.audit.timeline.Opened;
import org.cloakroom.cli.io.Mailed;
import org.cloakroom.cli.io.PrivateFiles;
import org.cloakroom.cli.keycloak.Published;
import org.cloakroom.core.audit.Warrant;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.Fingerprint;
import org.cloakroom.core.groups.G1;
import org.cloakroom.core.groups.Scalar;
import org.cloakroom.core.opening.TrailRequest;

/**
 * An auditor's requests in one realm, with a folder for each. It holds the opening key until the request is opened, and from then on
 * the records' keys in its place, so that the mailed decisions are of no more use to anybody. No site's name is ever stored.
 */
record Openings(Path folder) {
    private static final String REQUEST = "request.txt";
    private static final String OPENING_KEY = "opening-key";
    private static final String RECORD_KEYS = "record-keys";

    record Kept(Path folder, TrailRequest request, Warrant warrant) {
        private static Kept read(Path folder) throws IOException {
            TrailRequest request = Mailed.read(folder.resolve(REQUEST), Armor.Kind.REQUEST, TrailRequest::decode);
            return new Kept(folder, request, Warrant.fromClaims(Published.unverifiedClaimsOf(request.warrant())));
        }

        boolean isOpened() {
            return Files.exists(folder.resolve(RECORD_KEYS));
        }

        Scalar openingSecret() throws IOException {
            return decode(OPENING_KEY, Scalar::read);
        }

        void keep(List<G1> keys) throws IOException {
            Encoder out = Encoder.versioned();
            keys.forEach(key -> out.fixed(key.encode()));
            PrivateFiles.replace(folder.resolve(RECORD_KEYS), out.finish());
            Files.delete(folder.resolve(OPENING_KEY));
        }

        Opened opened() throws IOException {
            Map<Bytes, Bytes> keys = new HashMap<>();
            List<TrailRequest.Entry> entries = request.entries();
            if (isOpened()) {
                List<Bytes> kept = decode(RECORD_KEYS, in -> in.repeat(entries.size(), next -> next.fixed(G1.LENGTH)));
                for (int i = 0; i < entries.size(); i++) {
                    keys.put(entries.get(i).sealed().encode().sha256(), kept.get(i));
                }
            }
            return new Opened(keys, Map.of(Warrant.idOf(request.warrant()), warrant.reason()));
        }

        private <T> T decode(String name, Function<Decoder, T> content) throws IOException {
            Path file = folder.resolve(name);
            Bytes stored = Bytes.of(Files.readAllBytes(file));
            return Mailed.blaming(file, () -> Decoder.whole(stored, content));
        }
    }

    /** Fails before the user is told of a request whose key could not be kept. */
    void requireWritable() throws IOException {
        Files.delete(Files.createTempFile(Files.createDirectories(folder), "probe", ".tmp"));
    }

    Path add(TrailRequest request, Scalar openingSecret) throws IOException {
        Path own = folderOf(request.id());
        PrivateFiles.replace(
                own.resolve(OPENING_KEY),
                Encoder.versioned().fixed(openingSecret.encode()).finish());
        PrivateFiles.replace(own.resolve(REQUEST), Bytes.utf8(request.armored().text()));
        return own;
    }

    Kept find(Bytes requestId) throws IOException {
        if (!Files.exists(folderOf(requestId).resolve(REQUEST))) {
            throw new CommandFailure(
                    "%s does not hold the request %s. Only the folder in which a request was made has its opening key: name it with --dir."
                            .formatted(folder, Fingerprint.of(requestId)));
        }
        return Kept.read(folderOf(requestId));
    }

    Opened of(Person person) throws IOException {
        Opened all = new Opened(new HashMap<>(), new HashMap<>());
        if (Files.isDirectory(folder)) {
            try (Stream<Path> folders = Files.list(folder)) {
                for (Path own : folders.filter(one -> Files.exists(one.resolve(REQUEST)))
                        .toList()) {
                    Kept kept = Kept.read(own);
                    if (kept.warrant().userId().equals(person.id())) {
                        Opened opened = kept.opened();
                        all.keys().putAll(opened.keys());
                        all.reasons().putAll(opened.reasons());
                    }
                }
            }
        }
        return all;
    }

    private Path folderOf(Bytes requestId) {
        return folder.resolve(Fingerprint.of(requestId));
    }
}
