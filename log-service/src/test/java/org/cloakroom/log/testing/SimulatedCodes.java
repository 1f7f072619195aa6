package org.cloakroom.log.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloakroom.log.testing.SimulatedDevice.RANDOM;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Decoder;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.testing.TestCodes;
import org.cloakroom.core.testing.TestEvaluator;
import org.cloakroom.core.totp.Suite;

/** A device's side of docs/protocol/totp.md. Its entries use SHA-1. */
public final class SimulatedCodes {
    public static final Suite SUITE = new Suite(1);

    public record Ready(Bytes id, TestEvaluator evaluator) {}

    public final List<TestCodes.Entry> entries = new ArrayList<>();

    public Suite suite = SUITE;

    private final SimulatedDevice device;

    public SimulatedCodes(SimulatedDevice device) {
        this.device = device;
    }

    /** The same entries, in the hands of another device. */
    public SimulatedCodes on(SimulatedDevice other) {
        SimulatedCodes codes = new SimulatedCodes(other);
        codes.entries.addAll(entries);
        return codes;
    }

    public SimulatedCodes add(int count) {
        List<TestCodes.Entry> added = Stream.generate(() -> TestCodes.Entry.random(RANDOM))
                .limit(count)
                .toList();
        upload(added.stream().collect(Collectors.toMap(TestCodes.Entry::id, TestCodes.Entry::log)))
                .ok();
        entries.addAll(added);
        return this;
    }

    public Reply upload(Map<Bytes, Bytes> shares) {
        Encoder out = Encoder.versioned().u32(device.epoch).u32(shares.size());
        shares.forEach((id, share) -> out.fixed(id).fixed(share));
        return device.post("/v1/codes/shares", out.finish());
    }

    /** Revokes, and shifts the entries. */
    public void revokeAllBut(SimulatedDevice... kept) {
        Bytes seed = RANDOM.bytes(32);
        device.revokeAllBut(body -> SimulatedDevice.with(body, "codeShift", seed), kept)
                .ok();
        entries.replaceAll(entry -> entry.shifted(seed));
    }

    public Call stepCall(Bytes id, int step, Bytes message) {
        return device.sign(
                "POST",
                "/v1/codes/preparations",
                Encoder.versioned()
                        .fixed(id)
                        .u8(suite.id())
                        .u8(step)
                        .fixed(message)
                        .finish());
    }

    public Ready prepare() {
        return prepare(RANDOM.bytes(16), new TestEvaluator(suite.plan(), RANDOM), (step, call) -> device.send(call));
    }

    /** {@code deliver} gets each step's call. A refusal fails the test, with its problem as the message. */
    public Ready prepare(Bytes id, TestEvaluator evaluator, BiFunction<Integer, Call, Reply> deliver) {
        Bytes context = Bytes.frame(List.of(
                device.account, device.id(), id, new Encoder().u8(suite.id()).finish()));
        return new Ready(
                id,
                evaluator.prepare(
                        context,
                        (step, message) -> Decoder.whole(
                                deliver.apply(step, stepCall(id, step, message))
                                        .ok()
                                        .body(),
                                Decoder::rest)));
    }

    /** The ids that the account shows to this device. */
    public List<Bytes> listed() {
        List<Bytes> ids = new ArrayList<>();
        device.view().required("preparations").forEach(id -> ids.add(Reply.bytes(id)));
        return ids;
    }

    public long now() {
        return device.clock.instant().getEpochSecond();
    }

    public TestCodes.Login login(Ready ready, int index, long time) {
        Bytes context = Bytes.frame(List.of(device.account, device.id(), Bytes.u32(device.epoch), ready.id));
        List<Bytes> ids = entries.stream().map(TestCodes.Entry::id).toList();
        return new TestCodes.Login(
                ready.evaluator,
                device.passwords,
                ids,
                index,
                entries.get(index).own(),
                time,
                context);
    }

    public Call call(Ready ready, Bytes request) {
        return device.sign(
                "POST",
                "/v1/codes/login",
                Encoder.versioned()
                        .u32(device.epoch)
                        .fixed(ready.id)
                        .fixed(request)
                        .finish());
    }

    public Reply send(Ready ready, TestCodes.Login login) {
        return device.send(call(ready, login.request()));
    }

    /** Asks for the first entry's code, and says {@code ok} or why not. */
    public String attempt(Ready ready) {
        return send(ready, login(ready, 0, now())).code();
    }

    /** A whole login, which fails the test unless it gives the platform's code. */
    public void use(Ready ready, int index) {
        long time = now();
        TestCodes.Login login = login(ready, index, time);
        assertThat(login.finish(send(ready, login).share()))
                .isEqualTo(entries.get(index).expected().apply(time));
    }
}
