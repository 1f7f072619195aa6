package org.cloakroom.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.cloakroom.core.testing.TestPbcDevice;
import org.cloakroom.it.harness.Account;
import org.cloakroom.it.harness.Federation;
import org.cloakroom.it.harness.Slapd;
import org.cloakroom.it.pbc.PasswordRealm;
import org.cloakroom.it.pbc.Tab;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Device passwords for the users of a read-only LDAP directory. */
class DirectoryPasswordIT {
    @RegisterExtension
    final Slapd directory = new Slapd();

    @Test
    void theDirectorysPasswordStaysAndItsDeletionsHold() {
        PasswordRealm realm = PasswordRealm.create();
        new Federation(realm.live(), directory, "READ_ONLY")
                .map("givenName", "firstName")
                .map("mail", "email");
        realm.configureAction(Map.of("deleteHash", "true"));
        Account staff = new Account(null, "staff", "demo");
        TestPbcDevice laptop = Tab.enrol(realm, staff, "my own");

        assertThat(new Tab(realm, "app").logIn("staff", laptop, "my own").outcome())
                .isEqualTo("in");
        assertThat(new Tab(realm, "app").fallBack(staff).outcome()).isEqualTo("enrolment");
        directory.delete("staff");
        assertThat(new Tab(realm, "app").logIn("staff", laptop, "my own").outcome())
                .startsWith("Invalid");
    }
}
