package org.cloakroom.core.log;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.passwords.IdList;
import org.cloakroom.core.totp.CodeShare;

/** A log's shares of one-time codes' secrets by their ids, oldest first. It has no version of its own. */
public final class CodeShares {
    public static final int MAX = 4096;
    public static final CodeShares NONE = new CodeShares(List.of());

    private record Item(Bytes id, CodeShare share) {}

    // By strings, because a hash table stays fast under chosen collisions only if it can order its keys.
    private final Map<String, Item> items = new LinkedHashMap<>();

    private CodeShares(List<Item> all) {
        all.forEach(item -> items.putIfAbsent(item.id.toBase64Url(), item));
    }

    public static CodeShares read(Decoder in) {
        int size = in.count();
        MalformedException.unless(size <= MAX, "there are more than " + MAX + " shares of codes");
        CodeShares shares =
                new CodeShares(in.repeat(size, next -> new Item(next.fixed(IdList.ID_LENGTH), CodeShare.read(next))));
        MalformedException.unless(shares.size() == size, "a code's id comes twice");
        return shares;
    }

    public static void checkShift(Bytes seed) {
        MalformedException.unless(
                seed.length() == CodeShare.SHIFT_LENGTH,
                "a code's shift must have " + CodeShare.SHIFT_LENGTH + " bytes");
    }

    public Encoder writeTo(Encoder out) {
        out.u32(size());
        items.values().forEach(item -> out.fixed(item.id).fixed(item.share.encode()));
        return out;
    }

    public int size() {
        return items.size();
    }

    public Optional<CodeShare> of(Bytes id) {
        return Optional.ofNullable(items.get(id.toBase64Url())).map(Item::share);
    }

    /** Empty if the two have different shares for one id. It may hold more than {@link #MAX}. */
    public Optional<CodeShares> plus(CodeShares more) {
        CodeShares both = new CodeShares(Stream.concat(items.values().stream(), more.items.values().stream())
                .toList());
        return Optional.of(both)
                .filter(merged -> more.items.values().stream()
                        .allMatch(item ->
                                merged.of(item.id).orElseThrow().encode().equals(item.share.encode())));
    }

    public CodeShares shifted(Bytes seed) {
        return new CodeShares(items.values().stream()
                .map(item -> new Item(item.id, item.share.shifted(seed, item.id)))
                .toList());
    }
}
