package org.cloakroom.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.cloakroom.cli.CommandFailure;
import org.cloakroom.cli.audit.source.TimeRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedTimeTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Instant NOW = Instant.parse("2027-01-16T23:30:00Z");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-01-15",
                " 2027/1/15 ",
                "15.01.2027",
                "15/1/2027",
                "1/15/2027",
                "15 Jan 2027",
                "15-JAN-2027",
                "January 15th, 2027",
                "15.\u00a0January 2027"
            })
    void aDayIsAllOfThatDay(String typed) {
        assertThat(read(typed))
                .isEqualTo(new TimeRange(Instant.parse("2027-01-14T23:00:00Z"), Instant.parse("2027-01-15T22:59:59Z")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2027-01-15 14:30           | 2027-01-15T13:30:00Z | 60
            2027-01-15T14:30:05.120Z   | 2027-01-15T14:30:05Z | 1
            2027-01-15 14:30:05 +01:00 | 2027-01-15T13:30:05Z | 1
            2027-01-15 14:30 UTC-5     | 2027-01-15T19:30:00Z | 60
            2027-01-15 14:30 GMT+5:30  | 2027-01-15T09:00:00Z | 60
            Jan 15, 2027, 2:30 PM      | 2027-01-15T13:30:00Z | 60
            15 Oct 2027 at 12am        | 2027-10-14T22:00:00Z | 60
            yesterday 9:00             | 2027-01-16T08:00:00Z | 60
            today                      | 2027-01-16T23:00:00Z | 86400
            2027-10-31                 | 2027-10-30T22:00:00Z | 90000
            2027-10-31 02:30+02:00     | 2027-10-31T00:30:00Z | 60
            7d                         | 2027-01-09T23:30:00Z | 1
            2 hours ago                | 2027-01-16T21:30:00Z | 1
            now                        | 2027-01-16T23:30:00Z | 1
            """)
    void readsWhatPeopleType(String typed, Instant from, long seconds) {
        assertThat(read(typed)).isEqualTo(new TimeRange(from, from.plusSeconds(seconds - 1)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            03/04/2027           | ambiguous
            2027-10-31 02:30     | comes twice
            2027-03-28 02:30     | clocks skip
            2027-01-15 14:30 CST | abbreviation
            15/01/27             | whole year
            3m                   | whole year
            2027-02-30           | exists
            2027-01-15 25:00     | exists
            2027-01-15 14:30 pm  | am or pm
            1969-12-31           | 1970
            """)
    void refusesWhatCouldMeanTwoThingsOrNothing(String typed, String why) {
        assertThatThrownBy(() -> read(typed)).isInstanceOf(CommandFailure.class).hasMessageContainingAll(typed, why);
    }

    private static TimeRange read(String typed) {
        return TypedTime.read("--from", typed, BERLIN, NOW);
    }
}
