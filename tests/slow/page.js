// Appended to the page by page.sh. It leaves its verdict in an attribute of the body.
(async () => {
  const find = selector => document.querySelector(selector);
  const press = key => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
  let checks = 0;
  function expect(what, got, wanted) {
    if (got !== wanted) throw new Error(`${what}: ${got}, not ${wanted}`);
    checks++;
  }
  const expectAt = (what, actions) => expect(what, find('[aria-current] span').textContent, actions);
  function holdsUnit(column, row) {
    const place = `[x='${14 + 32 * column}'][y='${46 + 32 * (row.charCodeAt(0) - 65)}']`;
    return !!find(`${find('#view').getAttribute('href')} use[href^='#u']${place}`);
  }
  try {
    expectAt('the address', '4H4J 3H3J pass');
    expect('a comment', find('#remarks').textContent, '<\/script><b>bold</b>');
    expect('a name', find('h1').textContent, '<img src=x onerror=remove()> – Soult');
    expect('markup from the record', find('img, .comment *, #remarks *'), null);
    expect('a unit that moved', holdsUnit(4, 'J') && !holdsUnit(4, 'H'), true);
    expect('the drawing', find('#view').getBoundingClientRect().width > 300, true);
    press('ArrowLeft');
    expect('the first comment', find('#remarks').textContent, 'Before');
    expect('the unit, back', holdsUnit(4, 'H') && !holdsUnit(4, 'J'), true);
    expect('Back at the start', find('#back').disabled, true);
    press('ArrowRight');
    find('#forward').click();
    expectAt('Next', '19K17J pass ?');
    expect("North's score", find('[aria-current] small').textContent, '+1.50');
    press('ArrowDown');
    expect('into a variation', find('#remarks').textContent, 'Quiet');
    expect('its board', holdsUnit(17, 'J'), false);
    press('ArrowRight');
    expectAt('along it', '6I6J pass');
    find('#back').click();
    press('ArrowDown');
    expectAt('the next variation', '15L14K pass');
    press('ArrowUp');
    expectAt('out of it', '19K17J pass ?');
    press('End');
    expect('End', find('#status').textContent, 'Turn 4, South to move');
    expect('the cursor', find('#cursor').getAttribute('x1'), '100%');
    const graph = find('#graph').getBoundingClientRect();
    expect('the curve', find('.curve').getBBox().height > 10, true);
    find('#graph').dispatchEvent(new MouseEvent('click', {clientX: graph.left + graph.width / 3}));
    expectAt('a click on the graph', '4H4J 3H3J pass');
    find('.variation .turn span').click();
    expect('a click on a turn', find('#remarks').textContent, 'Quiet');
    find('#first').click();
    expectAt('First', 'Start');
    press(' ');
    await new Promise(resolve => setTimeout(resolve, 5000));
    expect('playing to the end', find('#status').textContent, 'Turn 4, South to move');
    expect('stopping there', find('#play').textContent, 'Play');
    expect('files fetched', performance.getEntriesByType('resource').length, 0);
    document.body.dataset.verdict = `passed ${checks} checks`;
  } catch (error) {
    document.body.dataset.verdict = error.message;
  }
})();
