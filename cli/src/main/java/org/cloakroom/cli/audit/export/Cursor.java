package org.cloakroom.cli.audit.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.cloakroom.cli.audit.source.EventMark;
import org.cloakroom.cli.audit.source.Realm;
import org.cloakroom.cli.audit.source.SeenHead;
import org.cloakroom.cli.audit.source.TextFiles;
import org.cloakroom.cli.audit.source.Tree;
import org.cloakroom.cli.io.Mailed;
import org.cloakroom.cli.io.PrivateFiles;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.JsonObject;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.log.Frontier;
import org.cloakroom.core.log.Head;

/**
 * Where an export of the realm has got to. It holds the tree's frontier and not just a position, so the next head must continue the very
 * records that were exported.
 *
 * @param head the one under which they were checked; the export may have stopped short of it
 */
public record Cursor(Frontier exported, Optional<Head> head, EventMark events) {
    public static Cursor start(Instant from) {
        return new Cursor(Frontier.EMPTY, Optional.empty(), new EventMark(from));
    }

    public static Cursor read(Path file, Realm realm) throws IOException {
        String text = TextFiles.read(file);
        return Mailed.blaming(file, () -> {
            JsonObject json = SeenHead.parse(text);
            Head head = SeenHead.fromJson(json, realm).head();
            Frontier exported = Frontier.read(new Decoder(json.bytes("exported")));
            MalformedException.unless(
                    exported.size() < head.size() || Tree.matches(exported, head), "it does not fit its own head");
            return new Cursor(exported, Optional.of(head), EventMark.fromJson(json.object("events")));
        });
    }

    public void save(Path file, Realm realm) throws IOException {
        Encoder tree = new Encoder();
        exported.writeTo(tree);
        ObjectNode json = new SeenHead(head.orElseThrow(), Instant.now())
                .toJson(realm)
                .put("exported", tree.finish().toBase64Url());
        events.writeTo(json.putObject("events"));
        PrivateFiles.replace(file, Bytes.utf8(json + "\n"));
    }
}
