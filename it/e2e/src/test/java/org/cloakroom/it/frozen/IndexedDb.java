package org.cloakroom.it.frozen;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.commons.io.IOUtils;
import org.cloakroom.it.harness.Browser;
import org.cloakroom.it.harness.LiveRealm;
import org.cloakroom.it.harness.Unchecked;

/** The databases of the origin that a browser shows. */
record IndexedDb(Browser browser) {
    private static final String SCRIPT = Unchecked.get(() -> IOUtils.resourceToString("/frozen/indexed-db.js", UTF_8));

    /** Goes to a page of the realm's origin that runs none of the product's scripts. */
    static IndexedDb at(LiveRealm realm, Browser browser) {
        browser.open(realm.issuer() + "/.well-known/openid-configuration");
        return new IndexedDb(browser);
    }

    void saveAs(Sample sample, String name) {
        sample.write(name, browser.run(SCRIPT + "return dump();") + "\n");
    }

    void restore(Sample sample, String name) {
        browser.run(SCRIPT + "return restore(arguments[0]);", sample.json(name).toString());
    }
}
