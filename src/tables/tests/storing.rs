//! The forms that go into saves.

use super::tables;
use crate::random::TypedFaces;
use crate::tables::{Draw, How, Table};

#[test]
fn a_table_is_stored_on_one_line_and_checked_when_read() {
    let stored =
        r#"(name:"File",dice:"1d2",columns:["X","Y"],rows:[("-1 to 1","A","B"),("2","C","")])"#;
    let table = tables("d2,X,Y\n-1 to 1,A,B\n2,C,").remove(0);
    assert_eq!(ron::to_string(&table).unwrap(), stored);
    assert_eq!(ron::from_str::<Table>(stored).unwrap(), table);
    let gapped = ron::from_str::<Table>(&stored.replace("to 1", "to 0")).unwrap_err();
    assert!(gapped.to_string().contains("in the table `File`, a gap: no row covers 1"));
}

#[test]
fn a_draw_is_stored_whole_and_a_damaged_one_is_refused() {
    let stored = r#"(steps:[(table:"File",dice:"1d2",faces:["d2=2*"],total:2,text:["a ","!"]),(dice:"dF",faces:["dF=-1*"],text:["-1"])])"#;
    let draw = tables("1 x\n2 a [[dF]]!")[0]
        .roll(How::default(), &[], &mut TypedFaces::new([2, -1]))
        .unwrap();
    assert_eq!(ron::to_string(&draw).unwrap(), stored);
    assert_eq!(ron::from_str::<Draw>(stored).unwrap(), draw);
    for (sound, damaged) in [
        ("\"!\"", "\"!\",\"?\""),
        ("[\"-1\"]", "[]"),
        ("d2=2", "d2=3"),
        ("(steps", "(rerolled:3,steps"),
    ] {
        assert!(ron::from_str::<Draw>(&stored.replace(sound, damaged)).is_err(), "{damaged}");
    }
}
