//! `hireling completions` and `hireling man`, both from the description of the command line.

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{CommandLine, Failure, Output};

const CLOSING: &str = r".SH ENVIRONMENT
.TP
HIRELING_HOME
One folder for campaigns, packs and settings, in place of the platform's.
.TP
NO_COLOR
Turns colour off.
.SH FILES
.TP
settings.ron
The theme (dark, light, monochrome or ascii), keys and favourite rolls. hireling settings says where it belongs.
.SH EXIT STATUS
0 when done; 1 for a refusal or a bad file; 2 for wrong usage.
.SH TABLE COMMANDS
On the full screen, F1 searches every command and key.
";

/// Those that take the name of a campaign that exists.
fn subcommands_of_a_save() -> Vec<String> {
    let takes_one = |subcommand: &&clap::Command| {
        subcommand.get_name() != "new"
            && subcommand
                .get_positionals()
                .any(|argument| argument.get_id() == "save" || subcommand.get_name() == "diff")
    };
    CommandLine::command()
        .get_subcommands()
        .filter(takes_one)
        .map(|subcommand| subcommand.get_name().to_owned())
        .collect()
}

/// The generated script knows the subcommands and the flags. Campaigns come and go, so it is made to ask for those.
pub(super) fn completions(shell: Shell, out: &mut Output) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "hireling", &mut script);
    let script = String::from_utf8_lossy(&script);
    let with = |addition: &str, separator: &str| {
        addition.replace("SUBCOMMANDS", &subcommands_of_a_save().join(separator))
    };
    out.text(&match shell {
        Shell::Bash => format!("{script}{}", with(include_str!("completions/campaigns.bash"), "|")),
        Shell::Fish => format!("{script}{}", with(include_str!("completions/campaigns.fish"), " ")),
        Shell::Zsh => script.replace(
            "\n_hireling() {",
            &format!(
                "\n{}\n_hireling_generated() {{",
                with(include_str!("completions/campaigns.zsh"), "|")
            ),
        ),
        Shell::PowerShell => script.replace(
            "    $completions.Where{",
            &format!(
                "{}\n    $completions.Where{{",
                with(include_str!("completions/campaigns.ps1"), "', '")
            ),
        ),
        _ => script.into_owned(),
    })
}

/// One page that holds every subcommand, so that there is one file to install.
pub(super) fn page(out: &mut Output) -> Result<(), Failure> {
    let mut command = CommandLine::command().disable_help_subcommand(true);
    let mut roff = Vec::new();
    command.build();
    let whole = Man::new(command.clone());
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ] {
        section(&whole, &mut roff)?;
    }
    let mut page = String::from_utf8_lossy(&roff).into_owned() + ".SH COMMANDS\n";
    for subcommand in command.get_subcommands() {
        let part = Man::new(subcommand.clone().mut_arg("help", |help| help.hide(true)));
        let mut roff = Vec::new();
        for section in [Man::render_description_section, Man::render_options_section] {
            section(&part, &mut roff)?;
        }
        let usage = subcommand.clone().render_usage().to_string();
        page +=
            &format!(".SS {}\n.B {}\n", subcommand.get_name(), usage.trim_start_matches("Usage: "));
        page.extend(String::from_utf8_lossy(&roff).lines().map(|line| {
            if line.starts_with(".SH") { ".PP\n".into() } else { format!("{line}\n") }
        }));
    }
    out.text(&(page + CLOSING))
}
