// Draws a figure for each day, with uPlot.

/** @import Plot from 'uplot' */
import { div, h } from './dom.js'
import { language, number } from './words.js'

/** @type {typeof Plot} */
const uPlot = Reflect.get(globalThis, 'uPlot')
const [DAY, HEIGHT] = [86_400, 170]

/** @param {number} seconds Receipts are counted by days in UTC. */
const day = seconds => new Date(seconds * 1000).toLocaleDateString(language(), { month: 'short', day: 'numeric', timeZone: 'UTC' })

/**
 * @param {string} title
 * @param {{ day: string, value: number }[]} points Oldest first, and at least one.
 */
export function chart(title, points) {
  const times = points.map(point => Date.parse(point.day) / 1000)
  const values = points.map(point => point.value)
  const reading = div('faint')
  const read = (index = points.length - 1) => (reading.textContent = `${day(times[index])} · ${number(values[index])}`)
  const area = h('div', { className: 'chart', role: 'img', ariaLabel: `${title}: ${points.slice(-7).map(({ value }) => number(value)).join(', ')}` })
  // A canvas cannot use the style sheet's colours by name.
  const colour = (/** @type {'color' | 'accentColor' | 'outlineColor'} */ property) => () => getComputedStyle(area)[property]
  const axis = { stroke: colour('color'), ticks: { show: false }, font: '11px system-ui, sans-serif' }
  const end = times[times.length - 1] + DAY / 2

  /** @type {Plot | undefined} */
  let plot
  const observer = new ResizeObserver(() => {
    if (!area.isConnected) {
      observer.disconnect()
      return plot?.destroy()
    }
    const size = { width: area.clientWidth, height: HEIGHT }
    if (plot) return plot.setSize(size)
    plot = new uPlot({
      ...size,
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, points: { show: false } },
      scales: { x: { time: false, range: [Math.min(times[0] - DAY / 2, end - 14 * DAY), end] }, y: { range: (_, __, most) => [0, most * 1.1 || 1] } },
      axes: [
        { ...axis, size: 28, space: 64, grid: { show: false }, incrs: [1, 2, 7, 14, 30, 90, 360].map(days => days * DAY), values: (_, ticks) => ticks.map(day) },
        { ...axis, size: 46, grid: { stroke: colour('outlineColor'), width: 1 }, values: (_, ticks) => ticks.map(tick => (Number.isInteger(tick) ? number(tick) : '')) },
      ],
      series: [{}, { fill: colour('accentColor'), width: 0, points: { show: false }, paths: uPlot.paths.bars?.({ size: [0.7, 18] }) }],
      hooks: { setCursor: [({ cursor }) => read(cursor.idx ?? undefined)] },
    }, [times, values], area)
  })
  observer.observe(area)
  read()
  return div('card stack', div('row', h('h3', { className: 'grow' }, title), reading), area)
}
