"""Drawing the pictures of shared links."""

from daily.features.sharing.service import share_image

JOBS = [share_image.draw]
