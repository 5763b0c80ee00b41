"""Mining puzzles in spare time, and explaining an answer."""

from daily.features.puzzles.service import explaining, stock

JOBS = [stock.mine_more, explaining.weigh]
