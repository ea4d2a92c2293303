"""Plants a short in a copy of a project, to show that each check can fail."""

import shutil
from pathlib import Path

import pcbnew

from hardware import kicad, sheets
from hardware.circuit import GROUND, SUPPLY, Circuit


def copy_of(project: kicad.Project, scratch: Path) -> kicad.Project:
    return kicad.Project(shutil.copytree(project.folder, scratch / project.folder.name))


def short_in_schematic(project: kicad.Project, circuit: Circuit, scratch: Path) -> kicad.Project:
    """A wire across C1, from 3.3 V to ground."""
    faulty = copy_of(project, scratch)
    sheet = sheets.SHEETS[project.folder.name](circuit)
    for pin, net in (("C1.1", SUPPLY), ("C1.2", GROUND)):
        sheet.name_net(net, sheet.tip(pin))
    sheet.wire("C1.1", "C1.2")
    sheet.save(faulty.folder)
    return faulty


def short_on_board(project: kicad.Project, scratch: Path) -> kicad.Project:
    """A track across C1, from 3.3 V to ground."""
    faulty = copy_of(project, scratch)
    path = str(faulty.file(".kicad_pcb"))
    board = pcbnew.LoadBoard(path)
    supply, ground = board.FindFootprintByReference("C1").Pads()
    track = pcbnew.PCB_TRACK(board)
    track.SetStart(supply.GetPosition())
    track.SetEnd(ground.GetPosition())
    track.SetWidth(pcbnew.FromMM(0.3))
    track.SetNet(supply.GetNet())
    board.Add(track)
    pcbnew.SaveBoard(path, board, True)
    return faulty
