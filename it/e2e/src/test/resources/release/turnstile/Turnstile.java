import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cloakroom.card.AttributeTerminal;
import org.cloakroom.card.simulator.Story;

public class Turnstile {
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of("terminal");
        switch (arguments[0]) {
            case "key" -> System.out.println(AttributeTerminal.create(folder).publicKey());
            case "sync" -> System.out.println(AttributeTerminal.open(folder).sync(URI.create(arguments[1]), null));
            default -> new Story(Files.createDirectory(Path.of("story")), line -> {}, System.out::println).tell();
        }
    }
}
