//! Alpha-beta with transpositions on Connect Four with 5 columns and 4 rows, written in `game-rules`.

use std::error::Error;

use cpu_time::ProcessTime;
use domain_rules::GameRulesDomain;
use search_spec::{Monitor, Registry, Spec};

const ROUNDS: usize = 15;

#[expect(clippy::cast_precision_loss, reason = "only for a figure")]
fn main() -> Result<(), Box<dyn Error>> {
    let text =
        include_str!("../../../problems/games/connect-four.toml").replace("width = 4", "width = 5");
    let spec = Spec::parse("connect-four.toml", &text, &Registry::new().with::<GameRulesDomain>())?;
    let instance = spec.load(&Monitor::default())?;
    let search = &spec.searches(&instance)?[0];

    let (mut times, mut visited) = (Vec::new(), 0);
    for _ in 0..ROUNDS {
        let clock = ProcessTime::now();
        let report = instance.solve(search)?;
        times.push(clock.elapsed().as_secs_f64());
        if report.value != Some(0.into()) {
            return Err(format!("the game is a draw, and we answer {:?}", report.value).into());
        }
        visited = report.counts.visited;
    }
    times.sort_by(f64::total_cmp);
    let seconds = times[ROUNDS / 2];
    let rate = visited as f64 / seconds;
    println!("connect-four: {visited} positions in {seconds:.3} s of CPU time, {rate:.0} a second");
    Ok(())
}
