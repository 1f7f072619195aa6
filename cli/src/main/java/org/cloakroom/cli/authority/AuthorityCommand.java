package org.cloakroom.cli.authority;

import picocli.CommandLine.Command;

/** Groups the commands for a committee's members, in the order in which they need them. */
@Command(
        name = "authority",
        description = {
            "Form a committee by exchanging files, and decide on sites' cases and auditors' requests.",
            "A ceremony is: join, propose, deal, confirm, finish. Each step says what to send to whom."
        },
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:Done.", "1:Refused or failed.", "2:Bad options.", "3:A member has cheated."},
        subcommands = {
            JoinCommand.class,
            ProposeCommand.class,
            DealCommand.class,
            ConfirmCommand.class,
            FinishCommand.class,
            JudgeCommand.class,
            ReviewCommand.class,
            ApproveCommand.class,
            DeclineCommand.class,
            StatusCommand.class,
            PassphraseCommand.class
        })
public final class AuthorityCommand {}
