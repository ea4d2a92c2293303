from collections import Counter

import pytest

from tminus_clock.dice import Dice, face_of


@pytest.mark.parametrize("sides", [*range(1, 31), 100])
def test_every_face_has_the_same_share_of_the_bytes(sides):
    shares = Counter(face_of(byte, sides) for byte in range(256))
    assert [shares[face] for face in range(1, sides + 1)] == [256 // sides] * sides
    assert shares[None] == 256 % sides


def test_a_seed_fixes_the_stream():
    def faces(seed):
        return [Dice(seed).face(index, 10) for index in range(200)]

    assert faces("a") == faces("a") != faces("b")
    assert set(faces("a")) == set(range(1, 11))


@pytest.mark.micropython
def test_micropython_throws_the_same_faces(micropython):
    code = "from tminus_clock.dice import Dice; print([Dice('x').face(n, 100) for n in range(50)])"
    assert micropython("-c", code).strip() == str([Dice("x").face(n, 100) for n in range(50)])
