package org.cloakroom.cli.audit;

import picocli.CommandLine.Command;

/** Groups the commands for a holder of the role cloakroom-audit. */
@Command(
        name = "audit",
        description = {
            "For an auditor of an audited realm: who signed on and when, and with a quorum's approval also where.",
            "Log in with --user or --client as somebody with the role cloakroom-audit."
        },
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {
            "0:Done.",
            "1:Refused or failed.",
            "2:Bad options.",
            "3:An authority has forged a share.",
            "4:The log has dropped, changed or reordered a record.",
            "5:An owner's trail differs from the realm's.",
            "6:The log has removed content too early.",
            "7:Keycloak's events could not be read, and the rest is shown."
        },
        subcommands = {
            ListCommand.class,
            TimelineCommand.class,
            RequestCommand.class,
            OpenCommand.class,
            ExportCommand.class,
            VerifyCommand.class
        })
public final class AuditCommand {}
