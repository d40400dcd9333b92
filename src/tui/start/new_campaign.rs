//! The form for a new campaign.

use std::path::PathBuf;

use crate::campaign::Setup;
use crate::names::{Keyword, fold};
use crate::narration::flags;
use crate::rules::{Flag, System};
use crate::store;
use crate::store::home::{Home, Listed};
use crate::tui::widgets::{Form, FormRow};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Row {
    Name,
    System,
    Seed,
    Flag(Flag),
    Locked,
}

pub(super) struct NewCampaign {
    pub form: Form<Row>,
    default_name: String,
}

impl NewCampaign {
    pub fn new(existing: &[Listed]) -> Self {
        let names = (1..).map(|number| format!("Campaign {number}"));
        let mut free =
            names.filter(|name| existing.iter().all(|save| fold(&save.name) != fold(name)));
        let default_name = free.next().unwrap_or_default();
        Self { form: Form::new(rows(System::default(), &default_name)), default_name }
    }

    fn system(&self) -> System {
        System::ALL.get(self.form.chosen(&Row::System)).copied().unwrap_or_default()
    }

    /// The rules on offer follow the system.
    pub fn change(&mut self, change: impl FnOnce(&mut Form<Row>)) {
        change(&mut self.form);
        self.form.rebuild(rows(self.system(), &self.default_name));
    }

    pub fn create(&mut self, home: &Home) -> Result<PathBuf, String> {
        let seed = match self.form.value(&Row::Seed) {
            "" => store::fresh_seed().map_err(|error| error.to_string()),
            typed => {
                typed.parse().map_err(|error| format!("{error}; leave it empty for a random one"))
            }
        };
        let name = Some(self.form.value(&Row::Name))
            .filter(|name| !name.is_empty())
            .unwrap_or(&self.default_name)
            .to_owned();
        let mut setup = Setup::new(&name, seed.inspect_err(|_| self.form.select(&Row::Seed))?);
        setup.system = self.system();
        setup.rules_locked = self.form.chosen(&Row::Locked) == 1;
        for &flag in setup.system.flags() {
            let setting = flag.settings()[self.form.chosen(&Row::Flag(flag))];
            setup.ruleset = setup.ruleset.with(flag, setting).map_err(|error| error.to_string())?;
        }
        let created = home.named(&name).and_then(|path| store::create(&path, setup).map(|()| path));
        created.inspect_err(|_| self.form.select(&Row::Name)).map_err(|error| error.to_string())
    }
}

fn rows(system: System, default_name: &str) -> Vec<FormRow<Row>> {
    let mut rows = vec![
        FormRow::text(Row::Name, "Name", default_name)
            .about("`Enter` starts now. The rules below can be changed in play too."),
        FormRow::choice(
            Row::System,
            "System",
            System::ALL.iter().map(|system| system.game().title()),
        )
        .about("B/X and Knave bring their whole rules. 5e suits any d20 game, and has no classes."),
        FormRow::text(Row::Seed, "Seed", "random")
            .about("The same seed and the same commands roll the same dice."),
    ];
    for &flag in system.flags() {
        let text = flags::of(flag);
        rows.push(
            FormRow::choice(Row::Flag(flag), text.title, flag.settings())
                .about(text.effect)
                .about(&flags::standing(flag)),
        );
    }
    if !system.flags().is_empty() {
        rows.push(
            FormRow::choice(Row::Locked, "Lock these rules", ["no", "yes"])
                .about("Locked rules can never be changed."),
        );
    }
    rows
}
