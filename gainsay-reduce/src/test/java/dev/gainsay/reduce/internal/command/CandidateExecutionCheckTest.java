package dev.gainsay.reduce.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commas part the words of a command. */
class CandidateExecutionCheckTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "./{},x",
                "sh,{}",
                "/bin/bash,-e,-o,pipefail,{}",
                "bash",
                "sh,-s,x",
                "env,A=1,timeout,5,zsh,{}",
                "sh,-c,{} --fast",
                "sh,-c,cat {} | sh",
                "sh,-c,cd x && . {}",
                "bash,-c,sh \"$1\",name,{}",
                "cmd",
                "CMD,/d,/c,{}",
                "C:\\Windows\\System32\\cmd.exe,/c,cd x && call \"{}\"",
                "powershell,-NoProfile,-ExecutionPolicy,Bypass,-File,{}",
                "pwsh,-NonInteractive,-Command,& '{}'",
                "pwsh,-Command,-",
                "cscript,//nologo,{}"
            })
    void seesThatACandidateWouldBeExecuted(String command) {
        assertThat(CandidateExecutionCheck.executesCandidate(List.of(command.split(","))))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "./parse,{}",
                "./parse",
                "sh,test.sh,{}",
                "sh,test.sh",
                "bash,-n,{}",
                "sh,-c,gcc {} | grep x",
                "timeout,5,shellcheck,{}",
                "cmd,/c,findstr bad {}",
                "powershell,-File,test.ps1,{}"
            })
    void letsACandidateBeRead(String command) {
        assertThat(CandidateExecutionCheck.executesCandidate(List.of(command.split(","))))
                .isFalse();
    }
}
