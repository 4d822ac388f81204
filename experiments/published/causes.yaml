# Probable causes of the printed errors that the faithful setup does not match, where the runs cannot
# show the cause by themselves. The keys are described in docs/printed.md.

- datasets: [toy-a, toy-b, toy-c, toy-d]
  cause: The thesis's points are unpublished, so ours only share their properties.
- datasets: [enso, gauss1, hahn1]
  cause: The thesis does not define a curve's accuracy. Ours is the share of points within 2σ.
