// Answers a delay in milliseconds when it has passed. A new delay replaces the last.
let timer = 0;
onmessage = ({ data: delay }) => {
  clearTimeout(timer);
  timer = setTimeout(() => postMessage(null), delay);
};
